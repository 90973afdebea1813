records: one
fields:
  title: title
  docket: text?
