version: 1
name: contacts
description: People and how to reach them, from a staff directory or from a person's own page
records: auto
class: schema:Person
fields:
  name: {type: person, property: "schema:name"}
  email: {type: email, optional: true, labels: [e-mail, mail], property: "schema:email"}
  phone:
    type: phone
    optional: true
    property: schema:telephone
    labels: [tel, telephone, mobile, Telefon, téléphone, teléfono, telefono, телефон, 電話, 电话]
    not_labels: [fax, Telefax, факс]
  role: {type: text, optional: true, labels: [job title, position, Funktion, fonction, cargo], property: "schema:jobTitle"}
