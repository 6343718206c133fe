"""What pages stand on."""
