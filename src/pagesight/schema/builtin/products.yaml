version: 1
name: products
description: Products for sale, from a category page or from a product's own page
records: auto
class: schema:Product
fields:
  name: {type: title, property: schema:name}
  price:
    type: money
    min: 0
    property: ["schema:offers", "schema:price"]
    class: schema:Offer
    labels: [now, sale, our price, Preis, prix, precio, preço, prezzo, prijs, pris, cena, цена, fiyat, 価格, 价格, 售價, 가격]
    not_labels: [was, list, list price, regular price, old price, original price, RRP, MSRP, MRP, save, saving, "off", shipping,
                 delivery, over, UVP, statt, sparen, Versand, économisez, livraison, au lieu de, ancien prix, conseillé, antes, ahorra, ahorras,
                 envío, frete, risparmi, consigliato, spedizione, adviesprijs, доставка, 原价, 原價, 定価, 送料]
  currency: {of: price, part: currency, optional: true, property: ["schema:offers", "schema:priceCurrency"]}
  url: {type: url, optional: true, property: schema:url}
  image: {type: image, optional: true, property: schema:image}
