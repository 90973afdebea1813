version: 1
name: rankings
description: Competitors in the order of their points
class: schema:ListItem
fields:
  rank:
    type: integer
    min: 1
    ordered: ascending
    labels: ["#", pos, position, place, rk, ranking, Rang, Platz, puesto, posición, pořadí]
    property: schema:position
  name:
    type: person
    labels: [player, athlete, rider, driver, competitor, Spieler, nom, joueur, nombre, jugador, nome, jméno]
    property: ["schema:item", "schema:name"]
    class: schema:Person
  country:
    type: country
    optional: true
    labels: [nation, nationality, nat, fed, Land, pays, país]
    property: ["schema:item", "schema:nationality"]
  points:
    type: number
    ordered: true
    labels: [pts, score, rating, total, Punkte, puntos, punti, pontos, body]
    property: ["schema:additionalProperty", "schema:value"]
    class: schema:PropertyValue
