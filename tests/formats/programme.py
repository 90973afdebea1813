"""An invented programme."""


def paper(title, pages, section, *authors):
    people = [{"name": name, "affiliation": affiliation} for name, affiliation in authors]
    return {"title": title, "authors": people, "pages": pages, "section": section}


PAPERS = [
    paper(
        "Counting Waves with a Doorbell Camera",
        "1-14",
        "Session 1: Sensing",
        ("Marta Keller", "University of Northfield"),
        ("David Novak", "Harbour Research Institute"),
    ),
    paper("Buoys That Sleep Through Calm Weather", "15-27", "Session 1: Sensing", ("Laura Garcia", "Tidewater Ltd")),
    paper(
        "Tracking Seagrass from Kites and Ferries",
        "28-43",
        "Session 1: Sensing",
        ("Peter Lindqvist", "Eastmoor College"),
        ("Anna Rossi", "NIOZ"),
        ("Wei Chen", "University of Science and Technology"),
    ),
    paper(
        "Flood Forecasts for Impatient Drivers",
        "44-58",
        "Session 2: Models",
        ("Priya Sharma", "Coastal Survey Agency"),
        ("Thomas Weber", "University of Northfield"),
    ),
    paper(
        "A Small Model of a Large Estuary",
        "59-70",
        "Session 2: Models",
        ("Maria Santos", "Westbay University"),
        ("James Miller", "Delta Laboratories"),
    ),
]


def programme_html(author, joiner, around="{}", papers=PAPERS):
    parts, section = [], None
    for each in papers:
        if each["section"] != section:
            section = each["section"]
            parts.append(f"<h2>{section}</h2>")
        authors = around.format(joiner.join(author.format(**person) for person in each["authors"]))
        parts.append(f"<div style='margin:18px 0'><b>{each['title']}</b> pp. {each['pages']}<div>{authors}</div></div>")
    return "".join(parts)
