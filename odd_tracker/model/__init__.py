"""The open encounter and the referee's belongings, without Qt."""
