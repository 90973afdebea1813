version: 1
name: timetables
description: Every printed time of a timetable, with its stop
class: transit:StopTime
fields:
  stop: {type: place, shared: true, labels: [station, stops, Haltestelle, arrêt, parada, zastávka]}
  time: {type: time, output: false}
  hour: {of: time, part: hour}
  minute: {of: time, part: minute}
