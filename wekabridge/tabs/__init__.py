"""What the Cluster, Associate and Select attributes tabs share."""
