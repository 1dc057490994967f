from typing import NamedTuple


class Temperament(NamedTuple):
    fear: float = 1.0
    ambition: float = 1.0
    life: float = 0.06
    first: float = 0.9
    tied: float = 0.6
    second: float = 0.3
    lead: float = 2.0
    blur: float = 2.0
    angry: float = 0.9
    span: float = 1.2
    bigspan: float = 0.8
    decoy: float = 0.8
    floor: float = 0.08
    ceil: float = 0.97
    runup: float = 0.45
    approach: float = 0.85
    search: float = 1.0
    share: float = 1.3
    leg: float = 0.7
    retry: float = 0.8
    threat: float = 0.8
    raid: float = 1.0
    lure: float = 0.6
    raidgain: float = 0.8
    waste: float = 0.5
    eager: float = 1
    up: float = 0
    part: float = 0
    stuck: float = 0.5
    eagerloot: int = 2
    alive: float = 0.97
