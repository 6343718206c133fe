"""One tab's screen, work and history, and how they agree with its address and its copy. No Streamlit."""
