"""Any of the three tables to and from CSV and XLSX, for the site or for one campaign."""
