"""What the user chose, and all that follows from it. No Streamlit."""
