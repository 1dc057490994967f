# The map is from: ttm-editor generate --size 23x23 --symmetry both --style maze --seed 10
version: 1
name: Labyrinth
description: Thin walls and long ways round. No one slips past a monster here, so know where each passage leads.
players: 4
map: |
  #######################
  #..........T..........#
  #.#.###############.#.#
  E...#T#....T....#T#...E
  #.###.#.#.###.#.#.###.#
  #......T#.#T#.#T......#
  #########.#.#.#########
  #T...T#T.......T#T...T#
  #.###.#.#######.#.###.#
  #...#...#T...T#...#...#
  #.#.#.###.#.#.###.#.#.#
  #T#T#.T....B....T.#T#T#
  #.#.#.###.#.#.###.#.#.#
  #...#...#T...T#...#...#
  #.###.#.#######.#.###.#
  #T...T#T.......T#T...T#
  #########.#.#.#########
  #......T#.#T#.#T......#
  #.###.#.#.###.#.#.###.#
  E...#T#....T....#T#...E
  #.#.###############.#.#
  #..........T..........#
  #######################
rules:
  movement:
    dice: 3d6
  monsters:
    move_after: round
    walk_into: caught
