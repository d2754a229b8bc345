"""Release 0.1.0's way of choosing, on today's rules, as the opponent of today's tactics.

It knew no map. So that a map does not beat it by itself, it walks toward a foe whom it cannot reach.
"""
