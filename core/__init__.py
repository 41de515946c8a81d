"""The algorithms. No database and no Streamlit."""
