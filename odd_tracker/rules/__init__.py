"""The rules core. Dice and tables are passed in; nothing here touches the outside."""
