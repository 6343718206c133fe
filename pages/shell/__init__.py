"""What surrounds every page: navigation, the sidebar and the address."""
