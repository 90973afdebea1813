name: poster
fields:
  hour: {type: integer, min: 0, max: 24, shared: true}
  minute: {type: integer, min: 0, max: 59, labels: [Minutes]}
