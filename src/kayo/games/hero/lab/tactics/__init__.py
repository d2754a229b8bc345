"""How a simulated Hero fighter chooses.

He tries each choice on copies, with the referee's own rules, and keeps what he has learnt.
"""
