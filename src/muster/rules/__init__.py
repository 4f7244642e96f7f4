"""The rules of play, as functions over plain values. Dice are handed in."""
