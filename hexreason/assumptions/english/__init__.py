"""What English suggests beyond its words, each with the grade that its evidence earns."""
