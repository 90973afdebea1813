version: 1
name: jobs
description: Vacancies, from a job board or from a vacancy's own page
records: auto
class: schema:JobPosting
fields:
  title: {type: title, labels: [job, job title, position, role], property: "schema:title"}
  company:
    type: organization
    optional: true
    property: schema:hiringOrganization
    labels: [employer, organization, organisation, Unternehmen, Arbeitgeber, entreprise, empresa, azienda, компания]
  location:
    type: place
    property: schema:jobLocation
    labels: [based in, city, Ort, Standort, lieu, ubicación, sede, locatie, город, 勤務地]
  posted:
    type: date
    optional: true
    property: schema:datePosted
    labels: [date posted, published, veröffentlicht, publié, publicado]
    not_labels: [closing date, closes, deadline, apply by, expires, start date]
  salary: {type: money, optional: true, labels: [pay, Gehalt, salaire, salario], property: "schema:baseSalary"}
  currency: {of: salary, part: currency, optional: true, property: "schema:salaryCurrency"}
  url: {type: url, optional: true, property: "schema:url"}
