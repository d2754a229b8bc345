"""How a simulated FASERIP fighter chooses.

He plays each choice on copies, for every colour that can come up, and keeps what he has learnt.
"""
