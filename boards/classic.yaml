version: 1
name: Classic
description: Four gates, four corner towers and a ring round the vault, played by the written rules.
players: 4
map: |
  #########E#########
  #T..T####.####T..T#
  #.##..T.....T..##.#
  #.##.##.###.##.##.#
  #T...##T...T##...T#
  ##.######.######.##
  ##T###T.....T###T##
  ##..T#.##T##.#T..##
  ##.#.#.##.##.#.#.##
  E..#...T.B.T...#..E
  ##.#.#.##.##.#.#.##
  ##..T#.##T##.#T..##
  ##T###T.....T###T##
  ##.######.######.##
  #T...##T...T##...T#
  #.##.##.###.##.##.#
  #.##..T.....T..##.#
  #T..T####.####T..T#
  #########E#########
