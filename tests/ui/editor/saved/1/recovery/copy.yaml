version: 1
name: "Höhle: No"
author: Ada
description: |-
  Two
  lines
players: 2
accept: [exit-count]
map: |
  E.T.T.B.T.T.E
rules:
  rounds: 9
  give_range: 3
  deck:
    treasures: 3
    traps: 1
  movement:
    dice: 1d4
  monsters:
    move_after: round
  greedy:
    enabled: false
