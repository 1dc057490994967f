# The map is from: ttm-editor generate --size 21x21 --symmetry quarter-turn --style corridors --seed 16
version: 1
name: Pillared Hall
description: The one to play first with four. Ring roads round a great hall, and monsters that move once a round.
players: 4
map: |
  #######E#############
  #T..T........T##T..T#
  #.###########.##.##.#
  #.##T##T#####.##.##.#
  #T.........T..T..T#T#
  ####.#####.#####.##.#
  ####T#####.#####.##.#
  #T...##T.....T##.T#.E
  #.##.##.#...#.##.##.#
  #.##T##.......##.##.#
  #.##......B......##.#
  #.##.##.......##T##.#
  #.##.##.#...#.##.##.#
  E.#T.##T.....T##...T#
  #.##.#####.#####T####
  #.##.#####.#####.####
  #T#T..T..T.........T#
  #.##.##.#####T##T##.#
  #.##.##.###########.#
  #T..T##T........T..T#
  #############E#######
rules:
  monsters:
    move_after: round
