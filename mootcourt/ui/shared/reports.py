"""Choosing a report, and downloading it."""

from pathlib import Path

import streamlit as st

from mootcourt.services.reports import reports
from mootcourt.ui.shared import access
from mootcourt.ui.shared.files import offer_file
from mootcourt.ui.shared.keeping import in_address


def report_input(kind: str) -> Path:
    choices = list(files := reports.report_files(access.visitor(), kind))
    return files[
        st.selectbox("Report", choices, width=400, **in_address("report"))
        if choices[1:]
        else choices[0]
    ]


def download_report(report: reports.AnyReport) -> None:
    with st.container(horizontal=True):
        for name, content in reports.exports(report).items():
            offer_file(name, content)
