version: 1
name: timetables
description: Every printed time of a timetable, with its stop
class: transit:ServiceStop
fields:
  stop: {type: place, shared: true, labels: [station, stops, Haltestelle, arrêt, parada, zastávka],
         property: ["transit:stop", "rdfs:label"], class: "transit:Stop"}
  time: {type: time, output: false}
  hour: {of: time, part: hour, property: ["time:inDateTime", "time:hour"], class: "time:DateTimeDescription"}
  minute: {of: time, part: minute, property: ["time:inDateTime", "time:minute"]}
