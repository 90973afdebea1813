"""Groups in running text, where no box says what a record is: in PDFs, and in the flat text of web pages.

Blocks are put in a sequence and given signs. A sign that comes round with others marks one record each time, and the
sequence is cut between its markers. Each cut is scored, and those that come close to the best are offered.
"""

from pagesight.layout.structure.flow.offers import find_flows

__all__ = ["find_flows"]
