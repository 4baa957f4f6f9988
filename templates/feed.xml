{% import "parts.html" as parts %}
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
{% set name = "powerrank-demo" if made_up else "powerrank" %}
<title>powerrank{{ " (a demo, with made-up results)" if made_up }}</title>
<id>urn:x-{{ name }}:feed</id>
<author><name>powerrank</name></author>
<link href="index.html"/>
<link rel="self" href="feed.xml"/>
<updated>{{ entries|map(attribute="updated")|max if entries else moment.updated_at }}</updated>
{% for entry in entries %}
<entry>
<title>{{ entry.games[0]|week_name }}, {{ entry.season }}</title>
<id>urn:x-{{ name }}:{{ entry.season }}:{{ entry.week }}</id>
<link href="{{ entry.season|week_path(entry.week) }}"/>
<updated>{{ entry.updated }}</updated>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><ul>
{% for game in entry.games %}
<li>{{ parts.matchup("", dict(game, has_page=false)) }}{% for model, f in game.forecasts.items() if model == HEADLINE or model not in models %} · {{ labels[model] }}: {{ parts.favorite(f, game) }} ({{ f.kind }}) {{ f.thumbs|thumbs }}{% endfor %}</li>
{% endfor %}
</ul></div></content>
</entry>
{% endfor %}
</feed>
