"""STUN, BODY and END, and the effects and conditions that last on someone."""
