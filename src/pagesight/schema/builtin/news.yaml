version: 1
name: news
description: The article on a news or blog page
records: one
class: schema:NewsArticle
fields:
  title: {type: title, property: "schema:headline"}
  authors:
    type: person
    many: true
    optional: true
    property: schema:author
    labels: [author, by, words, von, Autor, Autorin, par, auteur, por, autora, di, autore, door, av, af, tekst, text,
             автор, текст, yazar, oleh, 作者, 记者, 記者, 기자]
    not_labels: [photo, photo by, photograph, image, picture, credit, illustration, edited by, powered by, Foto, Bild,
                 фото]
  published:
    type: date
    optional: true
    property: schema:datePublished
    labels: [posted, date, veröffentlicht, publié, publicado, pubblicato, gepubliceerd, publisert, publicerad,
             opublikowano, опубликовано, 发布, 公開, 입력]
    not_labels: [updated, modified, aktualisiert, mis à jour, modifié, actualizado, atualizado, aggiornato, bijgewerkt,
                 oppdatert, uppdaterad, aktualizacja, обновлено, güncelleme, 更新, 수정]
  body: {type: paragraph, many: true, join: "\n\n", property: "schema:articleBody"}
