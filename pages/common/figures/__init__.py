"""One pure function a picture. No Streamlit."""
