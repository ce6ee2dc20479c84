"""What a letter asserts and does, in the same types as the facts that test it."""
