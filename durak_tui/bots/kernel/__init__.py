"""The fast path: Durak on bitboards, compiled by numba.

All of it is integer arithmetic on records that the caller allocates, so it gives the same
answers on every machine. Importing it imports numba, which the app itself never does.
"""
