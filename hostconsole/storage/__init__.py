"""Games on disk, and exports."""
