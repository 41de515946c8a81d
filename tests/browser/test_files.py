import csv
import io
import zipfile

from playwright.sync_api import expect

from benchmarks.support.browser import choose, go_to, settle
from tests import documents, tiny
from tests.browser.actions import download, upload


def test_a_full_judgment_is_predicted_from_its_facts(page):
    page.get_by_role("button", name="Open a file").click()
    upload(page, "scan.pdf", documents.as_pdf("", scanned_pages=1))
    expect(page.get_by_text("needs text recognition")).to_be_visible()
    upload(page, "marsh.docx", documents.as_docx(documents.JUDGMENT))
    expect(page.get_by_text("This is a full judgment")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".mc-answer")).to_have_count(2)

    go_to(page, "Heatmap")
    expect(page.locator(".mc-long")).to_contain_text("The applicant was born")
    expect(page.locator(".mc-long")).not_to_contain_text("FOR THESE REASONS")
    page.get_by_text("The whole text").click()
    expect(page.get_by_text("may simply read the outcome")).to_be_visible()
    expect(page.locator(".mc-long")).to_contain_text("FOR THESE REASONS")


def test_a_table_and_its_predictions_survive_a_change_of_page(page):
    page.get_by_text("Many cases", exact=True).click()
    upload(page, "cases.csv", b"Remark;The facts\n=1+1;Bail was refused.\nempty;\n")
    expect(page.get_by_text("2 cases:")).to_be_visible()
    go_to(page, "Robustness")
    expect(page.locator(".mc-table").first).to_be_visible()
    go_to(page, "Prediction")
    expect(page.get_by_text("Kept from before")).to_be_visible()
    good, bad = csv.DictReader(io.StringIO(download(page, "Download the predictions")))
    assert ("violation" in good["prediction"], good["Remark"]) == (True, "'=1+1")
    assert bad["error"] == "The text is empty."


def test_a_download_outlives_the_runs_of_a_busy_server(page):
    go_to(page, "Robustness")
    with page.expect_download() as started:
        page.get_by_role("button", name="report.html").click()
    for title in ("Prediction", "Summaries", "Prediction"):
        go_to(page, title)
        page.wait_for_url(f"**/{title.lower()}*")
        expect(page.get_by_text("Your case is kept in memory only")).to_be_visible()
        settle(page)
    assert "Table 5" in page.request.get(started.value.url).text()


def test_from_files_to_an_audited_data_set(admin):
    page = admin
    packed, sheet = io.BytesIO(), ["File,Outcome", "missing.txt,Won"]
    with zipfile.ZipFile(packed, "w") as archive:
        for number in range(120):
            outcome = ["Lost", "Won", "Lost", "*Partly*"][number % 4]
            verdict = ["The appeal is dismissed.", "The appeal is allowed."][number % 2]
            story = f"Counsel for Mr Ash was present. {tiny.text(0, 60, number).capitalize()}"
            archive.writestr(f"{number}.txt", f"{story} {verdict}")
            sheet.append(f"{number}.txt,{outcome}")
    go_to(page, "Data sets")
    if (
        page.get_by_role("combobox", name="Data set")
        .or_(page.get_by_text("The coding sheet"))
        .first.get_attribute("role")
    ):
        choose(page, "Data set", "＋ Add a data set")
    upload(page, "coding.csv", "\n".join(sheet).encode())
    upload(page, "decisions.zip", packed.getvalue(), 1)
    expect(page.get_by_text("The column of file names")).to_be_visible()
    choose(page, "The column of labels", "Outcome")
    choose(page, "Partly", "Won")
    page.get_by_label("A name for the data set").fill("appeals")
    page.keyboard.press("Enter")
    settle(page)
    go_to(page, "Home")
    expect(page.get_by_text("Run a project")).to_be_visible()
    go_to(page, "Data sets")
    expect(page.get_by_label("A name for the data set")).to_have_value("appeals")
    page.get_by_role("button", name="Make the data set").click()

    expect(page.get_by_text("120 cases (84 train, 18 dev, 18 test); 1 left out")).to_be_visible()
    expect(page.get_by_text("The closing words alone predict the label")).to_be_visible()
    page.get_by_role("tab", name="Left out").click()
    assert "No document has this name" in download(page, "Download the list")
    page.get_by_role("tab", name="Recurring sentences").click()
    page.get_by_text("Counsel for [name] was present.").click()
    expect(page.get_by_text("Not saved yet.")).to_be_visible()
    page.get_by_role("button", name="Save the sentences").click()
    expect(page.get_by_text("These ticks are saved.")).to_be_visible()
    page.get_by_role("tab", name="Text rule").click()
    page.get_by_label("Drop sentences with the phrase").fill("the appeal is")
    page.get_by_role("button", name="Save the rule").click()
    expect(page.locator(".mc-text del")).to_have_count(3)
    expect(page.get_by_text("This is the saved rule.")).to_be_visible()
    page.get_by_role("tab", name="Audit").click()
    expect(page.get_by_text("Nothing seems to give the labels away")).to_be_visible()
    page.get_by_role("tab", name="Text rule").click()
    settle(page)
    page.reload()
    expect(page.get_by_label("Drop sentences with the phrase")).to_have_value("the appeal is")
    expect(page.get_by_text("This is the saved rule.")).to_be_visible()
