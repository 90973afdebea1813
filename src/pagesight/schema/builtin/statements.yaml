version: 1
name: statements
description: The transactions of a bank or card statement; money out is negative
records: many
fields:
  date: date
  description: text
  amount: money
  balance: money?
checks:
  # The second half is for statements that start with the newest. A card's balance grows as money goes out.
  - >-
    abs(balance - previous(balance)) == abs(amount)
    or abs(balance - previous(balance)) == abs(previous(amount))
