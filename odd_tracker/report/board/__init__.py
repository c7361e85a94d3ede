"""The board: a diagram of who stands where and who fights whom, laid out without Qt."""
