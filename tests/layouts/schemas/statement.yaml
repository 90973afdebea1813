name: statement
fields:
  date: date
  description: {type: text, labels: [Details]}
  debit: {type: money, optional: true, labels: [Paid out]}
  credit: {type: money, optional: true, labels: [Paid in]}
  balance: {type: money, optional: true}
