"""What tests share: chart builders, generators, drivers and stand-ins for a designer."""
