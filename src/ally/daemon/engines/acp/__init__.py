"""What all engines that speak the Agent Client Protocol share, and the driver for any other."""
