"""The engine's typed values put into words, as plain text. No Streamlit."""
