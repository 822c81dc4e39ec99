"""What each audience may see. The site and the index get their units here and nowhere else."""
