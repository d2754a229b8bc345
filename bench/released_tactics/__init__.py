"""Release 0.1.0's way of choosing, on today's rules, as the opponent of today's tactics.

It knew no map. So that a map alone does not beat it, it walks toward a foe who is out of reach.
"""
