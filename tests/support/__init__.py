"""What tests share: chart builders, generators, drivers and a reference interpreter."""
