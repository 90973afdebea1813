name: flats
fields:
  title: title
  rooms: {type: number, min: 1, max: 20, labels: [room, Zimmer]}
  area: {type: number, unit: m²}
  price: {type: money, optional: true}
