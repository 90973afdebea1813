version: 1
name: events
description: Events, from a calendar or from an event's own page
records: auto
class: schema:Event
fields:
  name: {type: title, labels: [event], property: "schema:name"}
  date:
    type: date
    property: schema:startDate
    labels: [when, starts, start date, Datum, wann, Termin, quand, fecha, data, дата, 日時, 日期]
    not_labels: [posted, published, updated, ends, until, deadline, on sale]
  time:
    type: time
    optional: true
    labels: [starts, start, Beginn, Uhrzeit, heure, hora, ore, время]
    not_labels: [doors, doors open, ends, until, Einlass]
  location:
    type: place
    optional: true
    property: schema:location
    labels: [venue, where, place, Ort, wo, lieu, lugar, luogo, locatie, место, 会場, 地点]
  url: {type: url, optional: true, property: "schema:url"}
