version: 1
name: invoices
description: An invoice, a credit note or a receipt, with its lines
records: one
class: schema:Invoice
fields:
  number: {type: text, labels: [invoice number]}
  issued: {type: date, labels: [invoice date]}
  due: {type: date, optional: true, labels: [due date]}
  seller: organization
  total: money
  currency: {of: total, part: currency, optional: true}
  lines:
    many: true
    fields:
      item: text
      quantity: number?
      unit_price: money?
      amount: money
  # These only serve the check.
  subtotal: {type: money, optional: true, output: false, labels: [net]}
  tax: {type: money, optional: true, output: false}
  shipping: {type: money, optional: true, output: false}
  discount: {type: money, optional: true, output: false}
checks:
  # A credit note may print its minus on some figures only.
  - >-
    abs(sum(lines.amount)) == abs(total)
    or abs(sum(lines.amount)) == abs(ifnull(subtotal, total))
    or abs(sum(lines.amount)) + abs(ifnull(tax, 0)) + ifnull(shipping, 0) - abs(ifnull(discount, 0)) == abs(total)
