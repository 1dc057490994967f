# The map is from: ttm-editor generate --size 13x11 --symmetry both --style corridors --seed 4
version: 1
name: Duel
description: A quick game for two. The vault is only a roll away, and so are the monsters.
players: 2
map: |
  #############
  E...T...T...E
  ###.##.##.###
  #T.T#T.T#T.T#
  #.#.#...#.#.#
  #T#...B...#T#
  #.#.#...#.#.#
  #T.T#T.T#T.T#
  ###.##.##.###
  E...T...T...E
  #############
rules:
  rounds: 8
  deck:
    treasures: 12
    traps: 6
  monsters:
    move_after: round
  greedy:
    bonus_per_treasure: 0
