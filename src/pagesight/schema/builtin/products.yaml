name: products
description: Products for sale, from a category page or from a product's own page
records: auto
class: schema:Product
fields:
  name: {type: title, property: schema:name}
  price:
    type: money
    min: 0
    property: schema:price
    labels: [now, sale, our price, Preis, prix, precio, preço, prezzo, prijs, pris, cena, цена, fiyat, 価格, 价格, 售價, 가격]
  currency: {of: price, part: currency, optional: true, property: schema:priceCurrency}
  url: {type: url, optional: true, property: schema:url}
  image: {type: image, optional: true, property: schema:image}
