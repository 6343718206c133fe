"""Engine steps turned into frames for the player. No Streamlit."""
