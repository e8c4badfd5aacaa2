"""Full-screen play."""
