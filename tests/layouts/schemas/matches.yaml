name: matches
fields:
  home: organization
  home_goals: {type: integer, min: 0, max: 30}
  away_goals: {type: integer, min: 0, max: 30}
  away: organization
