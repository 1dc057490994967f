# The map is from: ttm-editor generate --size 23x19 --symmetry none --style rooms --seed 1
version: 1
name: Crooked Cellars
description: No two corners are alike, yet each start wins about as often as the others.
players: 4
map: |
  #################E#####
  #T..####...##T....#####
  #....T#...........#####
  #...#.#.....#.....#####
  #T.T#.##...##T...T#T.T#
  ##.##.###.#######.#...#
  #T.T.T###T...T###.....#
  #...#####.#.#.###.#T.T#
  #...#####.....###.##.##
  #T..#T.....B.....T##..E
  ##.##.###.....######.##
  ##.#T.T##.#.#.##T....T#
  ##T#.T.##T...T##......#
  ##.#..T##.######......#
  ##.##.###.######..##..#
  #...#.##T..#..T#......#
  E....T##.T............#
  #..T####..T#...#T....T#
  #############E#########
rules:
  monsters:
    move_after: round
