version: 1
name: Short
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
