cimport cython


@cython.final
cdef class Weights:
    cdef readonly double life, greed, regret, least_hope, fear, ambition, notice_range, mistake_rate
    cdef readonly double keeps_target, in_the_way, switches_to_equal, half_switch
    cdef readonly double next_round_risk, flee
    cdef readonly double monster_distance, evasion, danger_square, danger_fourth, decoy, wealth_attention
    cdef readonly double carrier_attention, bystander
    cdef readonly double search, supply, time_use, last_leg, retry, raid_exposure, raid_retry, restart
    cdef readonly double rival_skill, rival_tie
    cdef readonly double impatience, carry_risk, stay, near_card, half_nearness, trapped_nearness
    cdef readonly double grab_and_go, grab_loss, raid, run_up, run_up_risk, raid_delay
    cdef readonly double handover_margin
