"""The numbers that a bot's estimates depend on. `tuned_weights` holds the values that the tuner found."""

from collections.abc import Mapping


class Weights:
    def __init__(self, values: Mapping[str, float]) -> None:
        # Temperament: not tuned; `registry` sets it for each bot
        self.life = values["life"]
        """What getting out alive is worth, where a win is worth 1."""
        self.greed = values["greed"]
        """What great wealth is worth for its own sake, where it does not win."""
        self.regret = values["regret"]
        """What a catch costs for its own sake, times the square of the wealth lost."""
        self.least_hope = values["least_hope"]
        """A player who cannot expect this share of the win goes home."""
        self.fear = values["fear"]
        """Scales every risk of a catch."""
        self.ambition = values["ambition"]
        """Scales the promise of playing on."""
        self.notice_range = values["notice_range"]
        """How far off a monster is still noticed, in average rolls of the player's dice."""
        self.mistake_rate = values["mistake_rate"]
        """The share of moves that are chosen carelessly."""

        # The risk of a catch before the next turn
        self.keeps_target = values["keeps_target"]
        """How often a monster still hunts its target after rivals of the same priority have moved."""
        self.in_the_way = values["in_the_way"]
        """How often a monster that hunts a rival passes a block that is on a shortest path to them."""
        self.switches_to_equal = values["switches_to_equal"]
        """How often a monster switches to a player of the same priority who is as near as its target."""
        self.half_switch = values["half_switch"]
        """How much further off halves that, in average rolls for each of the monster's moves."""
        self.next_round_risk = values["next_round_risk"]
        """How much it counts that a monster could make its catch in the round after."""
        self.flee = values["flee"]
        """How far a player gets from a pursuer in one move, in average rolls."""

        # The risk of a catch in a typical place
        self.monster_distance = values["monster_distance"]
        """How far off a monster usually is, in mean distances from the big treasure."""
        self.evasion = values["evasion"]
        """What is added to that distance because a player avoids it, in average rolls."""
        self.danger_square = values["danger_square"]
        """Catches a round for each square of the share of that distance that a monster covers."""
        self.danger_fourth = values["danger_fourth"]
        """The same, for each fourth power."""
        self.decoy = values["decoy"]
        """How much each rival lowers the catch rate of a monster that hunts the nearest."""
        self.wealth_attention = values["wealth_attention"]
        """Scales the catch rate of a monster that hunts the wealthiest, against a player whom it may hunt."""
        self.carrier_attention = values["carrier_attention"]
        """The same for any monster, when the player has the big treasure."""
        self.bystander = values["bystander"]
        """The same, for a player whom it never hunts but may run over."""

        # The prospects of collecting more
        self.search = values["search"]
        """Steps to the next unseen card, in square roots of the blocks for each such card."""
        self.supply = values["supply"]
        """How many times an even share of the treasures left a player finds, as often as not."""
        self.time_use = values["time_use"]
        """The share of the turns left that can be spent on searching."""
        self.last_leg = values["last_leg"]
        """How far from an exit the last treasure is found, as a share of a card's mean distance."""
        self.retry = values["retry"]
        """How much of what is left after a failed attempt goes into further ones."""
        self.raid_exposure = values["raid_exposure"]
        """Scales the turns for which a raider is hunted with the big treasure."""
        self.raid_retry = values["raid_retry"]
        """Further raids for each time that the turns left would allow one."""
        self.restart = values["restart"]
        """Scales the worth of starting again with nothing."""
        self.rival_skill = values["rival_skill"]
        """How often a rival takes a slim chance to beat a score. A sure one is always taken."""
        self.rival_tie = values["rival_tie"]
        """How much of the win is lost to a rival who can match a score but not beat it."""

        # The worth of a block
        self.impatience = values["impatience"]
        """What each turn of delay costs a plan, as a rate of catches."""
        self.carry_risk = values["carry_risk"]
        """Scales the typical risk on the way out."""
        self.stay = values["stay"]
        """The worth of searching on from a block with no card near, against a typical block."""
        self.near_card = values["near_card"]
        """How much of what the next treasure would add is counted for standing beside a card."""
        self.half_nearness = values["half_nearness"]
        """The distance at which the nearest card counts half as much, in average rolls."""
        self.trapped_nearness = values["trapped_nearness"]
        """How near the next card is taken to be where a trap has sprung, from 0 to 1."""
        self.grab_and_go = values["grab_and_go"]
        """How much it counts that a card lies on a short way out."""
        self.grab_loss = values["grab_loss"]
        """How much of the best other plan is given up by going for such a card."""
        self.raid = values["raid"]
        """How much it counts that treasure lying open is near."""
        self.run_up = values["run_up"]
        """How far from such treasure a raider usually begins the raiding move, in average rolls."""
        self.run_up_risk = values["run_up_risk"]
        """How much each average roll of that run-up adds to the turns of the way out."""
        self.raid_delay = values["raid_delay"]
        """What each turn of the approach costs a raid, as a rate of catches."""
        self.handover_margin = values["handover_margin"]
        """How much better a drop or a gift must seem than keeping the card."""
