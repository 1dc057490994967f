version: 1
board:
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
players: 2
names: [Ada, Orange]
bots: [null, grab2]
seed: 5
deal:
  C1: treasure
  E1: trap
  I1: treasure
  K1: treasure
dice: [5, 6, 1]
moves: [start B1, start L1, roll, west, flip]
